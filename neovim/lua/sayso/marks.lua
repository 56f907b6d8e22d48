-- Draws numbers and the best proposal over the text.
local M = {}

local namespace = vim.api.nvim_create_namespace('sayso')
local marked

vim.api.nvim_set_hl(0, 'SaysoLabel', { link = 'Search', default = true })
vim.api.nvim_set_hl(0, 'SaysoChoice', { link = 'IncSearch', default = true })
vim.api.nvim_set_hl(0, 'SaysoRemoved', { strikethrough = true, default = true })
vim.api.nvim_set_hl(0, 'SaysoProposal', { link = 'Comment', default = true })

local function mark(position, options)
  options.strict = false
  vim.api.nvim_buf_set_extmark(marked, namespace, position.line, position.character, options)
end

-- A terminal cannot draw between lines. So a number covers the spaces and signs before its token, if it can.
local function draw_number(number, start, highlight)
  local text = tostring(number)
  local before = vim.api.nvim_buf_get_lines(marked, start.line, start.line + 1, false)[1] or ''
  local room = math.min(#text, #before:sub(1, start.character):match('[ %p]*$'))
  local position = { line = start.line, character = start.character - room }
  mark(position, { virt_text = { { text, highlight } }, virt_text_pos = 'overlay' })
end

function M.draw(params)
  if marked and vim.api.nvim_buf_is_valid(marked) then
    vim.api.nvim_buf_clear_namespace(marked, namespace, 0, -1)
  end
  marked = type(params.uri) == 'string' and vim.uri_to_bufnr(params.uri) or nil
  if not marked or vim.lsp.util.buf_versions[marked] ~= params.version then
    return
  end
  for number, range in ipairs(params.labels) do
    draw_number(number, range.start, params.areChoices and 'SaysoChoice' or 'SaysoLabel')
  end
  for _, edit in ipairs(params.preview) do
    local stop, text = edit.range['end'], edit.newText:gsub('%s*\n%s*', ' ⏎ ')
    mark(edit.range.start, { end_row = stop.line, end_col = stop.character, hl_group = 'SaysoRemoved' })
    mark(stop, { virt_text = { { text, 'SaysoProposal' } }, virt_text_pos = 'inline' })
  end
end

return M
