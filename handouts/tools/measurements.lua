-- Figures measured on real GPUs, and times predicted for them. None is typed by hand.
local course = require 'tools.course'
local files = require 'tools.files'

---@class Time
---@field task string
---@field variant string
---@field milliseconds number
---@field size string
---@field device string

local measurements = {}

local RECORDING = 'handouts/measure/recording.tsv'
local TASK_TIMES = 'bench/gpu.tsv'

--- Two significant digits, or a whole number from 10 up.
---@param value number
---@return string
function measurements.rounded(value)
    local places = value == 0 and 0 or 1 - math.floor(math.log(value, 10))
    return (('%.' .. math.max(places, 0) .. 'f'):format(value):gsub('^(%d+)(%d%d%d)$', '%1,%2'))
end

---@param name string
---@return table<string, string>
function measurements.recorded(name)
    return pandoc.List(files.read_table(RECORDING)):find_if(function(row) return row.name == name end)
        or error(('%s has no row named %s'):format(RECORDING, name), 0)
end

---@return string the card of the recording
function measurements.device()
    return measurements.recorded('multiprocessors').device
end

---@param task string
---@return pandoc.List<Time>
function measurements.measured_times(task)
    return pandoc.List(files.read_table(TASK_TIMES)):filter(function(row)
        row.milliseconds = tonumber(row.milliseconds)
        return row.task == task
    end)
end

---@param times pandoc.List<Time>
---@param variant string
---@return number?
local function milliseconds_of(times, variant)
    local time = times:find_if(function(time) return time.variant == variant end)
    return time and time.milliseconds
end

---@param task string
---@param variant string
---@return number
function measurements.measured_time(task, variant)
    return milliseconds_of(measurements.measured_times(task), variant)
        or error(('%s times no variant %s of %s'):format(TASK_TIMES, variant, task), 0)
end

--- From TASK.times, for the first card there. Without a naive answer there is only the solution's.
---@param task string
---@return pandoc.List<Time>
function measurements.predicted_times(task)
    local path = course.file_of_any_lab('grader/tasks', task .. '.times')
        or course.file_of_any_lab(files.COURSE .. '/tasks', task .. '.times')
    local text = path and files.read(path) or ''
    local naive, solution, device = text:match '\ntime (%S+) (%S+) ([^\n]+)'
    local size = text:match '\nfor ([^\n]+)' or ''
    return pandoc.List { { 'naive', naive }, { 'solution', solution } }:map(function(pair)
        return { task = task, variant = pair[1], milliseconds = tonumber(pair[2] or 0), size = size, device = device }
    end):filter(function(time) return time.milliseconds > 0 end)
end

---@param task string
---@param variant string
---@return number
local function predicted_time(task, variant)
    return milliseconds_of(measurements.predicted_times(task), variant)
        or error(('%s.times predicts no %s: it has naive and solution, from make times'):format(task, variant), 0)
end

---@param expression string
---@param value_of fun(name: string, variant: string?): number
---@return string
local function evaluate(expression, value_of)
    local arithmetic = expression:gsub('%f[%w_]([%a_][%w_]*)%.?([%w_]*)', function(name, variant)
        return ('%.17e'):format(value_of(name, variant ~= '' and variant or nil))
    end)
    return measurements.rounded(assert(load('return ' .. arithmetic, expression, 't', {}))())
end

--- Works out arithmetic on the recording's rows and the tasks' times, such as "latency_l2 / 4" or
--- "matmul.naive / matmul.solution". The name "device" alone gives the card's name.
---@param expression string
---@return string
function measurements.measured(expression)
    return expression == 'device' and measurements.device() or evaluate(expression, function(name, variant)
        return variant and measurements.measured_time(name, variant) or tonumber(measurements.recorded(name).value)
    end)
end

--- The same for predicted milliseconds.
---@param expression string
---@return string
function measurements.predicted(expression)
    return evaluate(expression, predicted_time)
end

return measurements
