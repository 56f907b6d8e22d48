-- Neovim's cursor sits on a character and Sayso's between two. Columns count bytes on both sides.
local M = {}

-- The range that the server last chose. It holds until the user moves or types.
local chosen = {}

local function line_text(line)
  return vim.fn.getline(line + 1)
end

local function position_of(mark)
  local _, line, column = unpack(vim.fn.getpos(mark))
  return { line = line - 1, character = math.min(column - 1, #line_text(line - 1)) }
end

local function past(position)
  local character = vim.fn.matchstr(line_text(position.line), '.', position.character)
  return { line = position.line, character = position.character + #character }
end

local function fingerprint()
  return { vim.api.nvim_get_current_buf(), vim.b.changedtick, position_of('v'), position_of('.'), vim.fn.mode() }
end

function M.get()
  if vim.deep_equal(chosen.fingerprint, fingerprint()) then
    return chosen.range
  end
  local mode, first, last = vim.fn.mode(), position_of('v'), position_of('.')
  if first.line > last.line or (first.line == last.line and first.character > last.character) then
    first, last = last, first
  end
  if mode == 'V' then
    return { start = { line = first.line, character = 0 }, ['end'] = { line = last.line + 1, character = 0 } }
  elseif mode == 'v' then
    return { start = first, ['end'] = past(last) }
  elseif mode == 'n' and past(last).character == #line_text(last.line) then
    last = past(last)
  end
  return { start = last, ['end'] = last }
end

local function move_to(line, character)
  local last_line = vim.fn.line('$') - 1
  if line > last_line then
    line, character = last_line, #line_text(last_line)
  end
  vim.api.nvim_win_set_cursor(0, { line + 1, character })
end

function M.set(range)
  local start, stop = range.start, range['end']
  local is_empty = vim.deep_equal(start, stop)
  if vim.fn.mode():match('[vV\22]') then
    vim.cmd('normal! \27')
  end
  if is_empty or vim.fn.mode() == 'i' then
    move_to(stop.line, stop.character)
  else
    move_to(start.line, start.character)
    vim.cmd('normal! v')
    if stop.character > 0 then
      move_to(stop.line, stop.character - 1)
    else
      move_to(stop.line - 1, #line_text(stop.line - 1))
    end
  end
  chosen = { range = range, fingerprint = fingerprint() }
end

return M
