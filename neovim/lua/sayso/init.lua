-- Connects Neovim to `sayso serve`, and the microphone to both.
local commands = require('sayso.commands')
local marks = require('sayso.marks')
local pedal = require('sayso.pedal')
local selection = require('sayso.selection')

local M = { state = 'off', heard = '' }

local options = { command = { 'sayso' }, microphone = '', settings = vim.empty_dict() }
local client, capture
local wants_to_listen = false

local function sayso(...)
  return vim.list_extend(vim.list_slice(options.command), { ... })
end

local function warn(message)
  vim.notify('Sayso: ' .. message, vim.log.levels.WARN)
end

local function report_focus()
  if not (client and client.initialized) then
    return
  elseif vim.bo.buftype ~= '' or vim.fn.bufname() == '' then
    return client:notify('sayso/focus', { uri = vim.NIL, control = vim.bo.buftype == '' and 'editor' or 'other' })
  end
  vim.lsp.buf_attach_client(0, client.id)
  client:notify('sayso/focus', {
    uri = vim.uri_from_bufnr(0),
    selection = selection.get(),
    visible = {
      start = { line = vim.fn.line('w0') - 1, character = 0 },
      ['end'] = { line = vim.fn.line('w$') - 1, character = #vim.fn.getline('w$') },
    },
    lineBreak = vim.bo.fileformat == 'dos' and '\r\n' or '\n',
    readOnly = vim.bo.readonly or not vim.bo.modifiable,
  })
end

local function edit(_, params)
  local buffer = vim.api.nvim_get_current_buf()
  if vim.uri_from_bufnr(buffer) ~= params.uri or vim.lsp.util.buf_versions[buffer] ~= params.version then
    report_focus()
    return { applied = false }
  end
  if #params.edits > 0 then
    -- Setting 'undolevels' closes the open undo step.
    pcall(vim.cmd, params.merge and 'undojoin' or 'let &l:undolevels = &l:undolevels')
    vim.lsp.util.apply_text_edits(params.edits, buffer, 'utf-8')
  end
  selection.set(params.selection)
  report_focus()
  return { applied = true }
end

local handlers = {
  ['sayso/edit'] = edit,
  ['window/showDocument'] = function(_, params)
    local succeeded = pcall(vim.cmd, 'hide buffer ' .. vim.uri_to_bufnr(params.uri))
    if succeeded then
      vim.bo.buflisted = true
      selection.set(params.selection or selection.get())
    end
    report_focus()
    return { success = succeeded }
  end,
  ['sayso/command'] = function(_, params)
    if params.name == 'stop-listening' then
      vim.schedule(function()
        M.listen(false)
      end)
      return vim.empty_dict()
    end
    local answer = commands.run(params.name, params.arguments, M.list_window)
    report_focus()
    return answer
  end,
  ['sayso/clipboard'] = function(_, params)
    if params.text then
      vim.fn.setreg('"', params.text)
    end
    return { text = vim.fn.getreg('"') }
  end,
  ['sayso/state'] = function(_, params)
    if params.state == 'failed' then
      warn(params.detail)
    end
    M.state = vim.trim(params.state .. ' ' .. params.detail)
    vim.cmd.redrawstatus()
  end,
  ['sayso/heard'] = function(_, params)
    M.heard = params.text
    vim.cmd.redrawstatus()
    if params.message ~= '' then
      vim.notify('Sayso: ' .. params.message, vim.log.levels[params.outcome == 'failed' and 'WARN' or 'INFO'])
    end
  end,
  ['sayso/list'] = function(_, params)
    local lines = {}
    for number, item in ipairs(params.items) do
      local prefix = params.kind == 'help' and '' or number .. (number == params.chosen and '* ' or '  ')
      lines[number] = prefix .. vim.trim(item.label .. '  ' .. item.detail):gsub('%c', ' ')
    end
    -- A message of several lines would wait for a key.
    pcall(vim.api.nvim_win_close, M.list_window, true)
    -- Places have their numbers in the text, which the window would hide.
    if #lines > 0 and not params.inText then
      _, M.list_window = vim.lsp.util.open_floating_preview(lines, '', {
        focusable = false,
        border = 'rounded',
        title = params.title,
        close_events = { 'InsertCharPre', 'BufHidden' },
      })
    end
  end,
  ['sayso/marks'] = function(_, params)
    marks.draw(params)
  end,
  ['sayso/history'] = function() end,
  ['sayso/hints'] = function() end,
}

local function start_server()
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  capabilities.general.positionEncodings = { 'utf-8' }
  capabilities.experimental = { sayso = { 'edit', 'display', 'command', 'clipboard', 'marks' } }
  local id = vim.lsp.start({
    name = 'sayso',
    cmd = sayso('serve'),
    root_dir = vim.fs.root(0, '.git'),
    capabilities = capabilities,
    init_options = { settings = options.settings },
    handlers = handlers,
    on_exit = vim.schedule_wrap(function()
      local had_started = client and client.initialized
      client, M.state = nil, 'off'
      marks.draw({})
      if had_started and wants_to_listen and vim.v.exiting == vim.NIL then
        M.listen(true)
      end
    end),
  }, { attach = false })
  client = id and vim.lsp.get_client_by_id(id)

  local group = vim.api.nvim_create_augroup('sayso', {})
  local moves = { 'BufEnter', 'BufFilePost', 'CursorMoved', 'CursorMovedI', 'ModeChanged', 'WinScrolled' }
  vim.api.nvim_create_autocmd(moves, { group = group, callback = vim.schedule_wrap(report_focus) })
  vim.api.nvim_create_autocmd({ 'FocusGained', 'FocusLost' }, {
    group = group,
    callback = function(event)
      if client then
        client:notify('sayso/context', { windowFocused = event.event == 'FocusGained' })
      end
    end,
  })
end

local function request(method, params, on_answer)
  if not client then
    start_server()
  end
  vim.wait(20000, function()
    return not client or client.initialized
  end, 10)
  if not (client and client.initialized) then
    return warn(('"%s" did not start. Run "sayso doctor".'):format(table.concat(sayso('serve'), ' ')))
  end
  report_focus()
  client:request(method, params, function(fault, answer)
    if fault then
      warn(fault.message)
    elseif on_answer then
      on_answer(answer)
    end
  end)
end

local function open_microphone()
  if capture or not wants_to_listen then
    return
  end
  local unfinished = ''
  capture = vim.fn.jobstart(sayso('capture', '--device', options.microphone), {
    on_stdout = function(_, lines)
      lines[1] = unfinished .. lines[1]
      unfinished = table.remove(lines)
      for _, line in ipairs(lines) do
        local event = vim.json.decode(line)
        if event.event == 'audio' and client then
          client:notify('sayso/audio', { pcm = event.pcm })
        elseif event.event == 'fault' then
          warn(event.message)
        end
      end
    end,
    on_exit = function()
      capture = nil
      vim.defer_fn(open_microphone, 1000)
    end,
  })
end

--- @param chosen { command?: string[], microphone?: string, settings?: table }
function M.setup(chosen)
  options = vim.tbl_extend('force', options, chosen or {})
  pedal.watch(function(wanted)
    M.listen(wanted == 'on' or (wanted == 'toggle' and not wants_to_listen))
  end)
end

function M.listen(on)
  wants_to_listen = on
  if capture and not on then
    vim.fn.jobstop(capture)
  end
  request('sayso/listen', { on = on }, open_microphone)
end

function M.say(text, on_done)
  request('sayso/say', { text = text }, on_done)
end

--- For 'statusline'.
function M.status()
  return M.state == 'off' and '' or ('Sayso %s: %s'):format(M.state, M.heard)
end

return M
