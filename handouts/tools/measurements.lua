-- Figures measured on real GPUs. None is typed by hand.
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

---@param task string
---@param variant string
---@return number
function measurements.measured_time(task, variant)
    local time = measurements.measured_times(task):find_if(function(time) return time.variant == variant end)
    return time and time.milliseconds
        or error(('%s times no variant %s of %s'):format(TASK_TIMES, variant, task), 0)
end

--- Works out arithmetic on the recording's rows and the tasks' times, such as "latency_l2 / 4" or
--- "matmul.naive / matmul.solution". The name "device" alone gives the card's name.
---@param expression string
---@return string
function measurements.measured(expression)
    if expression == 'device' then
        return measurements.device()
    end
    local arithmetic = expression:gsub('%f[%w_]([%a_][%w_]*)%.?([%w_]*)', function(name, variant)
        return ('%.17e'):format(variant ~= '' and measurements.measured_time(name, variant)
            or tonumber(measurements.recorded(name).value))
    end)
    return measurements.rounded(assert(load('return ' .. arithmetic, expression, 't', {}))())
end

return measurements
