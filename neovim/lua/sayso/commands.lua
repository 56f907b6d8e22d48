-- The editor commands of the protocol that Neovim has without plug-ins.
local M = {}

local EX_COMMANDS = {
  ['save'] = 'write',
  ['save-all'] = 'wall',
  ['new-file'] = 'enew',
  ['close-tab'] = 'bdelete',
  ['next-tab'] = 'bnext %d',
  ['previous-tab'] = 'bprevious %d',
  ['first-tab'] = 'bfirst',
  ['last-tab'] = 'blast',
  ['tab'] = 'buffer %d',
  ['split'] = 'vsplit',
  ['focus-editor'] = 'wincmd p',
  ['scroll-up'] = 'normal! \21',
  ['scroll-down'] = 'normal! \4',
  ['page-up'] = 'normal! %d\2',
  ['page-down'] = 'normal! %d\6',
  ['center'] = 'normal! zz',
  ['fold'] = 'normal! zc',
  ['unfold'] = 'normal! zo',
  ['definition'] = 'lua vim.lsp.buf.definition()',
  ['references'] = 'lua vim.lsp.buf.references()',
  ['implementation'] = 'lua vim.lsp.buf.implementation()',
  ['hover'] = 'lua vim.lsp.buf.hover()',
  ['format'] = 'lua vim.lsp.buf.format()',
  ['next-error'] = 'lua vim.diagnostic.jump({ count = %d })',
  ['previous-error'] = 'lua vim.diagnostic.jump({ count = -%d })',
}

local function has_definitions()
  return #vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/definition' }) > 0
end

local LIST_KEYS = { ['panel-down'] = '\4', ['panel-up'] = '\21' }

function M.run(name, arguments, list_window)
  if LIST_KEYS[name] and list_window and vim.api.nvim_win_is_valid(list_window) then
    vim.fn.win_execute(list_window, 'normal! ' .. LIST_KEYS[name])
    return vim.empty_dict()
  elseif name == 'rename' or name == 'cancel' or (name == 'focus-editor' and vim.bo.buftype == '') then
    return vim.empty_dict()
  elseif not EX_COMMANDS[name] or (name == 'definition' and not has_definitions()) then
    return { error = ('Neovim has no command for %s.'):format(name) }
  end
  local succeeded, fault = pcall(vim.cmd, EX_COMMANDS[name]:format(arguments.count))
  return succeeded and vim.empty_dict() or { error = fault:match('E%d+: (.*)') or fault }
end

return M
