-- The pandoc filter that fills a chapter in: code, transcripts, rubrics, figures and measurements.
-- docs/handouts.md lists what a chapter may ask for. It runs from the root of the kit.
package.path = 'handouts/?.lua;' .. package.path

local assemble = require 'tools.assemble'
local charts = require 'tools.charts'
local course = require 'tools.course'
local files = require 'tools.files'
local measurements = require 'tools.measurements'
local questions = require 'tools.questions'
local source = require 'tools.source'
local transcripts = require 'tools.transcripts'

local OF_A_TASK = { failing = true, passing = true, picture = true }
local LEAD_OF_LISTING, LEAD_CHARACTERS, SHORT_OUTPUT_LINES = 400, 640, 8
local CHAPTER = pandoc.path.split_extension(pandoc.path.filename(PANDOC_STATE.output_file))

---@param format string
---@param ... string|number
local function fail(format, ...)
    error(CHAPTER .. ': ' .. format:format(...), 0)
end

---@param text string
---@return string first
---@return string[] rest
local function words_of(text)
    local words = files.split(text, ' ')
    return table.remove(words, 1), words
end

---@param file string within the work folder
---@param description string
---@param width string
---@param caption string Markdown
---@return pandoc.Block
local function captioned(file, description, width, caption)
    local image = pandoc.Image(description, file, '', { width = width })
    local inlines = pandoc.utils.blocks_to_inlines(pandoc.read(caption).blocks)
    return pandoc.Figure(pandoc.Plain(image), { pandoc.Plain(inlines) })
end

---@param name string
---@param canvas Canvas? nil for a chart of tasks that the course lacks
---@param caption string Markdown
---@return pandoc.Block|pandoc.Blocks
local function figure(name, canvas, caption)
    if not canvas then
        return {}
    end
    local svg = canvas:svg()
    local file = ('%s-%s-%s.svg'):format(CHAPTER, name, pandoc.utils.sha1(svg):sub(1, 8))
    files.write(files.WORK .. '/' .. file, svg)
    return captioned(file, canvas.description, '100%', caption)
end

--- What a fenced block of each class becomes.
---@type table<string, fun(text: string, attributes: table<string, string>): pandoc.Blocks>
local directives = {}

function directives.source(text, attributes)
    local path, names = words_of(text)
    local own = files.COURSE .. '/' .. path
    return source.quote(attributes.own and files.exists(own) and own or path, names)
end

--- One command on one of our examples works in any kit, so a notebook can run it.
function directives.run(text, attributes)
    local block = transcripts.run(text, attributes)
    if not attributes.own and text:match '^make %l+ FILE=handouts/examples/[^\n]+$' then
        block.attributes.example = 'yes'
    end
    return block
end

function directives.session(text, attributes)
    local task = text:match 'TASK=([%w_]+)' or fail('a session needs a command with TASK=:\n%s', text)
    if not course.find_task(task) and course.may_be_absent(task) then
        return {}
    end
    return transcripts.session(course.task(task), text, attributes)
end

function directives.mistake(text, attributes)
    local program, names = words_of(text)
    return transcripts.mistake(program, names[1] or '', attributes.says)
end

function directives.failing(text, attributes)
    return transcripts.mark(course.task(text), attributes.from or transcripts.ATTEMPTS, false, attributes)
end

function directives.passing(text, attributes)
    return transcripts.mark(course.task(text), 'solutions', true, attributes)
end

function directives.overview(text)
    return course.overview(text)
end

function directives.figure(text, attributes)
    local name, caption = text:match '^([%w_]+): (.+)$'
    local path = ('handouts/figures/%s.lua'):format(attributes.chapter or CHAPTER)
    local draw = assert(load(files.read(path), '@' .. path))()[name]
    return figure(name, assert(draw, path .. ' does not draw ' .. text)(), caption)
end

function directives.picture(text, attributes)
    local task, name, caption, description = text:match '^([%w_]+)-(%w+): (.-)\n\n(.+)$'
    local file = transcripts.picture(course.task(task), attributes.from, name)
    return captioned(file, description, attributes.width or '100%', caption)
end

function directives.chart(text)
    local caption, rows = text:match '^(.-)\n\n(.+)$'
    return figure(rows:match '[%w_]+', charts.recorded(files.split(rows, '\n')), caption)
end

--- The chapter's tasks, or those of them that `tasks="a b"` names.
---@param attributes table<string, string>
---@return pandoc.List<Task>
local function charted_tasks(attributes)
    local names = pandoc.List(attributes.tasks and files.split(attributes.tasks, ' ') or {})
    for _, name in ipairs(names) do
        local _ = course.may_be_absent(name) or course.task(name)
    end
    return course.tasks_of(CHAPTER):filter(function(task) return #names == 0 or names:includes(task.name) end)
end

function directives.speedups(text, attributes)
    local caption, labels = text:match '^(.-)\n\n(.+)$'
    return figure('speedups', charts.speedups(charted_tasks(attributes), labels or ''), caption or text)
end

function directives.screenshot(text, attributes)
    local path, caption, description = text:match '^(%S+): (.-)\n\n(.+)$'
    local file = CHAPTER .. '-' .. pandoc.path.filename(path)
    files.write(files.WORK .. '/' .. file, files.read(path))
    return captioned(file, description, attributes.width or '100%', caption)
end

--- Shell commands that cannot be run while building, such as installing a system.
function directives.shell(text)
    return pandoc.CodeBlock(text, { class = 'terminal' })
end

---@param block pandoc.CodeBlock
---@return pandoc.Blocks
local function expand_block(block)
    local class = block.classes[1]
    local directive = directives[class]
    if not directive and block.attributes.own then
        return pandoc.CodeBlock(block.text, { class = class == 'cuda' and 'cpp' or class })
    elseif not directive then
        fail('code must be quoted from a file, not typed here:\n%s', block.text)
    end
    local task = OF_A_TASK[class] and block.text:match '^[%w_]+'
    if task and not course.find_task(task) and course.may_be_absent(task) then
        return {}
    end
    return directive(block.text, block.attributes)
end

---@param code pandoc.Code
---@return pandoc.Inline?
local function expand_number(code)
    return code.classes:includes 'measured' and pandoc.Str(measurements.measured(code.text)) or nil
end

--- Numbers a task's heading, and follows it with the task's file and declaration.
---@param header pandoc.Header
---@param task Task
---@return pandoc.Blocks
local function open_task(header, task)
    local label = task.challenge and 'Challenge: ' or ('Task %d: '):format(task.number)
    local with, first = header.attributes.with, header.content[1]
    if not task.challenge and first.t == 'Str' then
        first.text = first.text:gsub('^%l', string.upper)
    end
    header.content, header.attributes = pandoc.Inlines(label) .. header.content, {}
    return pandoc.Blocks { header } .. course.opening(task, with and files.split(with, ' ') or {})
end

--- Fills in each section headed {task=name}, and ends it with its rubric and a mark that only
--- the notebook sees. The sections must be those of the lab's tasks, in order.
---@param blocks pandoc.Blocks
---@return pandoc.Blocks
local function expand_tasks(blocks)
    local result, names, task = pandoc.Blocks {}, pandoc.List(), nil
    for i, block in ipairs(blocks) do
        if block.t == 'Header' and block.attributes.task then
            task = course.task(block.attributes.task)
            names:insert(task.name)
            result:extend(open_task(block, task))
        else
            result:insert(block)
        end
        if task and (i == #blocks or blocks[i + 1].t == 'Header' and blocks[i + 1].level <= 2) then
            result:extend { course.rubric(task), pandoc.RawBlock('end-of-task', task.name) }
            task = nil
        end
    end
    local wanted = course.tasks_of(CHAPTER):map(function(each) return each.name end)
    if names ~= wanted then
        fail('it needs a section for each of these tasks, in order: %s', table.concat(wanted, ', '))
    end
    return result
end

--- Wraps a block in a call that only the PDF sees.
---@param call string
---@param block pandoc.Block
---@return pandoc.Block[]
local function in_typst_call(call, block)
    return { pandoc.RawBlock('typst', '#' .. call .. '['), block, pandoc.RawBlock('typst', ']') }
end

---@param div pandoc.Div
---@return pandoc.Blocks?
local function expand_div(div)
    local class = div.classes[1]
    if class == 'answers' then
        return in_typst_call('block(breakable: false)', div)
    elseif course.CALLOUT_TITLES[class] then
        local first = div.content[1]
        first.content:insert(1, pandoc.Strong(course.CALLOUT_TITLES[class] .. ' '))
        return in_typst_call(class, div)
    end
end

--- Whether a page should not end between the two: prose and what it introduces, a task's
--- declaration and its text, or a listing and the few lines that it prints.
---@param block pandoc.Block
---@param following pandoc.Block
---@return boolean
local function leads(block, following)
    if block.t == 'CodeBlock' then
        return block.attributes.leads ~= nil or block.classes[1] == 'cpp' and following.t == 'CodeBlock'
            and following.classes[1] == 'terminal' and #files.split(following.text, '\n') <= SHORT_OUTPUT_LINES
    end
    local is_prose = block.t == 'Para' or block.t == 'OrderedList' or block.t == 'BulletList'
    local is_box = following.t == 'Div' and course.CALLOUT_TITLES[following.classes[1]]
    local longest = (following.t == 'Figure' or following.t == 'Table' or is_box) and LEAD_CHARACTERS
        or following.t == 'CodeBlock' and LEAD_OF_LISTING or 0
    return is_prose and #pandoc.utils.stringify(block) < longest
end

---@param blocks pandoc.Blocks
---@return pandoc.Blocks
local function keep_leads(blocks)
    local result = pandoc.Blocks {}
    for i, block in ipairs(blocks) do
        local sticky = i < #blocks and leads(block, blocks[i + 1])
        result:extend(sticky and in_typst_call('block(sticky: true)', block) or { block })
    end
    return result
end

---@type table<string, true>
local identifiers = {}

--- Chapters share headings, and the whole course is one document.
---@param header pandoc.Header
---@return pandoc.Header
local function qualify_heading(header)
    local identifier = CHAPTER .. '-' .. header.identifier
    while identifiers[identifier] do
        identifier = identifier .. '-again'
    end
    header.identifier, identifiers[identifier] = identifier, true
    return header
end

---@param document pandoc.Pandoc
---@return pandoc.Pandoc
function Pandoc(document)
    local lab = course.lab(CHAPTER)
    document.blocks = lab and assemble.lab(lab) or assemble.other(CHAPTER, document.blocks)
    document = document:walk { CodeBlock = expand_block }:walk { Code = expand_number }
    document.blocks = keep_leads(expand_tasks(questions.move_answers(document.blocks)))
    document = document:walk { Div = expand_div, Header = qualify_heading }
    document.meta.pagetitle = pandoc.utils.stringify(document.meta.title or document.blocks[1])
    document.meta.course = pandoc.Inlines(course.NAME)
    document.meta.about = pandoc.Inlines(course.SUBTITLE)
    files.write_dependencies(PANDOC_STATE.output_file)
    return document
end
