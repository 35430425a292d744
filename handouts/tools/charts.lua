-- Bar charts of measured times. Only a bar that beats the naive one is green.
local Canvas = require 'tools.canvas'
local files = require 'tools.files'
local measurements = require 'tools.measurements'

---@class Bar
---@field label string
---@field value number
---@field text string printed after the bar
---@field colour Colour
---@field full? number the value that fills the width; the chart's largest by default
---@field group? string starts a new group under this name
---@field size? string of the group's problem

local charts = {}

local SMALL_PRINT = { anchor = 'start', colour = 'grey', size = 11.5 }
local BAR_HEIGHT, BAR_STEP, GROUP_GAP, BARS_LEFT, BARS_RIGHT = 14, 18, 8, 270, 490
local LIBRARIES = { cub = 'CUB', cublas = 'cuBLAS', thrust = 'Thrust' }
local rounded = measurements.rounded

--- A group's size shares a row with its second label, and the bars give way to both.
---@param bars Bar[]
---@return number
local function left_edge(bars)
    local SMALL_LETTER, LETTER, MARGINS = 5.2, 6.2, 20
    local left = BARS_LEFT
    for i, bar in ipairs(bars) do
        if bar.group then
            left = math.max(left, SMALL_LETTER * #bar.size + LETTER * #bars[i + 1].label + MARGINS)
        end
    end
    return left
end

---@param bars Bar[]
---@param footnote string
---@return Canvas
local function draw_bars(bars, footnote)
    local largest, spoken, left = 0, {}, left_edge(bars)
    for i, bar in ipairs(bars) do
        largest = math.max(largest, bar.value)
        spoken[i] = ('%s %s: %s.'):format(bar.group or '', bar.label, bar.text)
    end
    local c, y = Canvas.new(0, 'Bar chart. ' .. table.concat(spoken, ' ') .. ' ' .. footnote), 2
    for i, bar in ipairs(bars) do
        if bar.group then
            y = y + (i > 1 and GROUP_GAP or 0)
            c:text(2, y + BAR_HEIGHT / 2, bar.group, { anchor = 'start', code = true, bold = true })
            c:text(2, y + BAR_STEP + BAR_HEIGHT / 2, bar.size, SMALL_PRINT)
        end
        local width = math.max(1, (BARS_RIGHT - left) * bar.value / (bar.full or largest))
        c:text(left - 8, y + BAR_HEIGHT / 2, bar.label, { anchor = 'end' })
        c:box(left, y, width, BAR_HEIGHT, bar.colour)
        c:note(left + width + 6, y + BAR_HEIGHT / 2, bar.text)
        y = y + BAR_STEP
    end
    c:text(left, y + 8, footnote, SMALL_PRINT)
    c.height = y + 18
    return c
end

--- A chart of rows of the recording. Each line is "name: label".
---@param lines string[]
---@return Canvas
function charts.recorded(lines)
    local bars = pandoc.List()
    for _, line in ipairs(lines) do
        local name, label = line:match '^([%w_]+): (.+)$'
        local row = measurements.recorded(name or line)
        local value = tonumber(row.value)
        bars:insert { label = label, value = value, text = rounded(value) .. ' ' .. row.unit, colour = 'blue' }
    end
    return draw_bars(bars, ('Measured on an %s. Shorter is faster.'):format(measurements.device()))
end

---@param speedup number
---@return string
---@return Colour
local function comparison(speedup)
    local times = rounded(math.max(speedup, 1 / speedup))
    if times == '1.0' then
        return 'the same', 'plain'
    end
    return times .. (speedup > 1 and ' × faster' or ' × slower'), speedup > 1 and 'green' or 'red'
end

--- The solution is "taught", unless another variant is.
---@param times pandoc.List<Time> one task's
---@param labels table<string, string> by "task.variant"
---@return Bar[]
local function task_bars(times, labels)
    local slowest, naive, solution_label = 0, nil, 'taught'
    local function label_of(time)
        return labels[time.task .. '.' .. time.variant] or LIBRARIES[time.variant] or time.variant:gsub('_', ' ')
    end
    for _, time in ipairs(times) do
        slowest = math.max(slowest, time.milliseconds)
        naive = time.variant == 'naive' and time.milliseconds or naive
        solution_label = label_of(time):find '^taught' and 'solution' or solution_label
    end
    return times:map(function(time, i)
        local label = label_of(time) == 'solution' and solution_label or label_of(time)
        local text, colour = rounded(time.milliseconds) .. ' ms', time.variant == 'naive' and 'orange' or 'grey'
        if naive and (time.variant == 'solution' or label:find '^taught') then
            local gain
            gain, colour = comparison(naive / time.milliseconds)
            text = text .. ', ' .. gain
        end
        return {
            group = i == 1 and time.task or nil, size = time.size:gsub(' x ', ' × '),
            label = label, value = time.milliseconds, full = slowest, text = text, colour = colour,
        }
    end)
end

--- The tasks' measured variants. Each line of `text` is "task.variant: label".
---@param tasks Task[]
---@param text string
---@return Canvas? nil if no task has two times
function charts.speedups(tasks, text)
    local labels = {}
    for _, line in ipairs(text == '' and {} or files.split(text, '\n')) do
        local task, variant, label = line:match '^([%w_]+)%.([%w_]+): (.+)$'
        measurements.measured_time(assert(task, 'not "task.variant: label": ' .. line), variant)
        labels[task .. '.' .. variant] = label
    end
    local bars, device = pandoc.List(), nil
    for _, task in ipairs(tasks) do
        local times = measurements.measured_times(task.name)
        if #times > 1 then
            bars:extend(task_bars(times, labels))
            device = times[1].device
        end
    end
    return device and draw_bars(bars, ('Measured on an %s. Each task has its own scale.'):format(device))
end

return charts
