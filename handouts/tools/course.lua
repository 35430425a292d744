-- The tasks as the grader describes them, and the parts of a handout that are made from that.
local files = require 'tools.files'
local source = require 'tools.source'

---@class Lab
---@field name string
---@field folder string
---@field title string
---@field due string or ''
---@field points string of its tasks together

---@class Task
---@field name string
---@field lab string
---@field folder string its lab's
---@field home string the folder that holds its stub, which differs if the course has moved it
---@field file string the stub's name there, which for a program is a folder's
---@field number integer within its lab
---@field challenge boolean
---@field summary string
---@field points string what it counts for in its lab
---@field parts table<string, table<string, string>[]> its rows, by the column `part`

local course = { CALLOUT_TITLES = { trap = 'Trap.', myth = 'Myth:', hardware = 'With a GPU.' } }

local ROWS = pandoc.List(files.read_table(files.WORK .. '/course.tsv', { untracked = true }))

---@param part string
---@return pandoc.List<table<string, string>>
local function rows_of(part)
    return ROWS:filter(function(row) return row.part == part end)
end

---@return pandoc.List<Task>
local function read_tasks()
    local tasks = pandoc.List()
    for _, row in ipairs(ROWS) do
        local last = tasks[#tasks]
        if row.part == 'task' then
            local home, file = row.title:match '^(.-)/(.+)$'
            tasks:insert {
                name = row.task, lab = row.lab, folder = row.folder, home = home, file = file,
                number = last and last.lab == row.lab and last.number + 1 or 1,
                challenge = row.points == '0', points = row.points, summary = row.text,
                parts = {
                    rubric = {}, header = {}, answer = {}, clean = {}, case = {}, rule = {}, proof = {},
                    editable = {}, hint = {},
                },
            }
        elseif row.task ~= '' then
            table.insert(last.parts[row.part], row)
        end
    end
    return tasks
end

local TASKS = read_tasks()
local LABS = rows_of('lab'):map(function(row)
    return { name = row.lab, folder = row.folder, title = row.title, due = row.text, points = row.points }
end)
local ABOUT = rows_of('course')[1]
local TERM = rows_of('term')[1].title

course.NAME = ABOUT.title
--- What stands under the name on the cover.
course.SUBTITLE = table.concat(pandoc.List { ABOUT.text, TERM }:filter(function(text) return text ~= '' end), ', ')

---@param name string
---@return Lab?
function course.lab(name)
    return (LABS:find_if(function(lab) return lab.name == name end))
end

---@param lab string
---@return pandoc.List<Task>
function course.tasks_of(lab)
    return TASKS:filter(function(task) return task.lab == lab end)
end

---@param name string
---@return Task?
function course.find_task(name)
    return (TASKS:find_if(function(task) return task.name == name end))
end

---@param name string
---@return Task
function course.task(name)
    return course.find_task(name) or error('the course has no task named ' .. name, 0)
end

---@param root string
---@param path string within any one of its folders
---@return string? the whole path
local function file_of_any_lab(root, path)
    return (pandoc.List(files.exists(root) and pandoc.system.list_directory(root) or {})
        :map(function(folder) return ('%s/%s/%s'):format(root, folder, path) end):find_if(files.exists))
end

--- No course can have used these labs' names before we did.
---@param folder string
---@return boolean
function course.is_core(folder)
    return folder:match '^lab[1-8]%f[%D]' ~= nil and files.exists('labs/' .. folder)
end

--- Whether it is a task of ours that the course has, with our stub.
---@param name string
---@return boolean
function course.is_ours(name)
    local task = course.find_task(name)
    if not task or not files.exists(('solutions/%s/%s'):format(task.home, task.file)) then
        return false
    end
    -- With a description and a declaration of the course's own, it only shares our name.
    return course.is_core(task.home) or not (task.parts.rubric[1].title == 'own' and task.parts.header[1]
        and files.exists(('%s/labs/%s'):format(files.COURSE, task.parts.header[1].title)))
end

--- The labs from which the course takes tasks of ours, in its order.
---@return pandoc.List<string>
function course.homes()
    local homes = pandoc.List()
    for _, task in ipairs(TASKS) do
        local home = task.home:match '^lab%d+'
        if course.is_ours(task.name) and not homes:includes(home) then
            homes:insert(home)
        end
    end
    return homes
end

--- Whether a text may speak of it although the course has dropped it or holds it back.
---@param name string
---@return boolean
function course.may_be_absent(name)
    return (file_of_any_lab('solutions', name .. '.cu')
        or file_of_any_lab(files.COURSE .. '/labs', name .. '.cu')
        or file_of_any_lab(files.COURSE .. '/labs', name)) ~= nil
end

--- The grader's words as print: plain text, in which backticks mark code and 3 x 4 is a size.
---@param text string
---@return pandoc.Inlines
local function typeset(text)
    local inlines = pandoc.Inlines {}
    for i, part in ipairs(files.split(text, '`')) do
        local prose = part:gsub('(%d) x %f[%d]', '%1\u{a0}×\u{a0}'):gsub("'", '’')
        inlines:extend(i % 2 == 0 and { pandoc.Code(part) } or pandoc.Inlines(prose))
    end
    return inlines
end
course.typeset = typeset

---@param headings string[]
---@param widths number[]
---@param rows string[][] the last column is set to the right
---@return pandoc.Block
local function points_table(headings, widths, rows)
    local function cells(row)
        return pandoc.List(row):map(function(cell) return { pandoc.Plain(typeset(cell)) } end)
    end
    local alignments = { pandoc.AlignLeft, pandoc.AlignLeft, pandoc.AlignRight }
    return pandoc.utils.from_simple_table(
        pandoc.SimpleTable({}, alignments, widths, cells(headings), pandoc.List(rows):map(cells)))
end

---@param rows table<string, string>[]
---@param column string
---@param separator string
---@return string
local function join(rows, column, separator)
    return table.concat(pandoc.List(rows):map(function(row) return row[column] end), separator)
end

--- The proofs that the overview has stated, which the rubrics then leave out.
---@type table<string, true>
local stated = {}

---@param phrases string[]
---@return string
local function listed(phrases)
    local last = #phrases
    local others = table.concat(phrases, ', ', 1, last - 1)
    return last == 1 and phrases[1] or others .. (last > 2 and ', and ' or ' and ') .. phrases[last]
end

---@param tasks pandoc.List<Task>
---@param proof string its sentence
---@return pandoc.List<string> the names, as code, of those that do not need it
local function exempt_from(tasks, proof)
    return tasks:filter(function(task)
        return not pandoc.List(task.parts.proof):find_if(function(own) return own.text == proof end)
    end):map(function(task) return '`' .. task.name .. '`' end)
end

--- States the proofs that most of the lab's tasks with technique points need: a sentence for each
--- set of exceptions.
---@param lab string
---@return pandoc.Blocks
local function common_proofs(lab)
    local tasks = course.tasks_of(lab):filter(function(task) return #task.parts.rule > 0 end)
    local exceptions, clauses = pandoc.List(), {}
    for _, proof in ipairs(ROWS:filter(function(row) return row.part == 'proof' and row.lab == lab end)) do
        local exempt = exempt_from(tasks, proof.text)
        if not stated[proof.text] and #tasks > 1 and 2 * #exempt < #tasks then
            local exception = #exempt > 0 and (', except in %s,'):format(listed(exempt)) or ''
            exceptions:extend { not clauses[exception] and exception or nil }
            clauses[exception] = clauses[exception] or {}
            table.insert(clauses[exception], (proof.text:gsub('^%u', string.lower):gsub('%.$', '')))
            stated[proof.text] = true
        end
    end
    table.sort(exceptions)
    local sentences = exceptions:map(function(exception, i)
        local opening = i == 1 and 'Points for technique count%s only if %s.' or 'They also require%s that %s.'
        return opening:format(exception, listed(clauses[exception]))
    end)
    return pandoc.Blocks { #sentences > 0 and pandoc.Para(typeset(table.concat(sentences, ' '))) or nil }
end

---@param lab string
---@return pandoc.Blocks
function course.overview(lab)
    local rows = pandoc.List(course.tasks_of(lab)):map(function(task)
        return { '`' .. task.name .. '`', task.summary, task.challenge and 'none' or task.points }
    end)
    local blocks = pandoc.Blocks {
        points_table({ 'Task', 'What you write', 'Points' }, { 0.22, 0.69, 0.09 }, rows),
    }
    local points = assert(course.lab(lab), 'the course has no ' .. lab).points
    if points ~= ABOUT.points and points ~= '0' then
        blocks:insert(pandoc.Para(
            ('These %s points are scaled to a mark out of %s.'):format(points, ABOUT.points)))
    end
    return blocks .. common_proofs(lab)
end

--- The course, its term and the lab's date, for a course that has either of the last two.
---@param lab Lab?
---@return pandoc.Blocks
function course.byline(lab)
    local parts = pandoc.List { course.NAME }
    parts:extend { TERM ~= '' and TERM or nil }
    parts:extend { lab and lab.due ~= '' and 'Due ' .. lab.due or nil }
    return pandoc.Blocks { #parts > 1 and pandoc.Para(pandoc.Strong(table.concat(parts, ' · '))) or nil }
end

--- The labs with their dates, if any has one.
---@return pandoc.Blocks
function course.schedule()
    if not LABS:find_if(function(lab) return lab.due ~= '' end) then
        return pandoc.Blocks {}
    end
    local rows = LABS:map(function(lab) return { '`' .. lab.name .. '`', lab.title, lab.due } end)
    return pandoc.Blocks { points_table({ 'Lab', 'Subject', 'Due' }, { 0.12, 0.63, 0.25 }, rows) }
end

--- What opens a task's section: the task in a sentence, the file to edit and the declaration.
---@param task Task
---@param names string[] other things in the lab's header to show before it
---@return pandoc.Blocks
function course.opening(task, names)
    local header = task.parts.header[1]
    local edit = header and 'Edit `labs/%s/%s`.' or 'Edit the files in `labs/%s/%s/`.'
    local blocks = pandoc.Blocks { pandoc.Para(typeset(task.summary) .. { pandoc.LineBreak() }
        .. typeset(edit:format(task.folder, task.file))) }
    if header then
        local shown = pandoc.List(names) .. pandoc.List { task.name }
        blocks:extend(source.quote(files.KIT .. '/stubs/' .. header.title, shown))
        blocks[#blocks].attributes.leads = 'yes'
    end
    return blocks
end

---@param task Task
---@return pandoc.Block
function course.rubric(task)
    local parts = task.parts
    local cases = ('Cases: %s.'):format(join(parts.case, 'title', '; '))
    local rows = pandoc.List { { 'Right answer', cases, parts.answer[1].points } }
    if parts.answer[1].points == '0' then
        rows[1] = { 'Needed first', 'A right answer, with no error and no leak. ' .. cases, '' }
    end
    if parts.clean[1].points ~= '0' then
        rows:insert { 'Clean execution', 'No error and no leak is found.', parts.clean[1].points }
    end
    for _, rule in ipairs(parts.rule) do
        rows:insert { rule.title, rule.text, rule.points }
    end
    local proofs = pandoc.List(parts.proof):filter(function(proof) return not stated[proof.text] end)
    if #proofs > 0 then
        rows:insert { 'Needed for technique', join(proofs, 'text', ' '), '' }
    end
    if task.challenge then
        rows:insert { 'Counts for', 'Nothing. The points above only tell you how far you have come.', 'none' }
    elseif task.points ~= parts.rubric[1].points then
        rows:insert {
            'Counts for', ('The %s points above are scaled to these.'):format(parts.rubric[1].points),
            task.points,
        }
    end
    local headings = { '`' .. task.name .. '`', 'What earns the points', 'Points' }
    return points_table(headings, { 0.23, 0.69, 0.08 }, rows)
end

return course
