-- Run by test_neovim.py with the plug-in's folder, a Python program and a file. Prints each state as a line of JSON.
local plugin, python, file = unpack(arg)
vim.opt.runtimepath:prepend(plugin)
local sayso = require('sayso')
sayso.setup({ command = { python, '-m', 'sayso_server' } })
vim.cmd('filetype on')
vim.cmd.edit(file)

local function say(text)
  local is_done = false
  sayso.say(text, function()
    is_done = true
  end)
  assert(vim.wait(60000, function()
    return is_done
  end, 5))
end

local function report()
  local selected = vim.fn.mode() == 'v' and vim.fn.getregion(vim.fn.getpos('v'), vim.fn.getpos('.')) or {}
  io.stdout:write(vim.json.encode({ lines = vim.fn.getline(1, '$'), selected = selected }), '\n')
end

vim.cmd('normal! G$')
say('my height equals seventy')
say('plus one')
report()
say('find code count')
report()
say('delete line one scroll down delete line one')
report()
vim.cmd('undo')
report()
vim.api.nvim_buf_set_lines(0, 0, 0, true, { '# typed' })
say('change seventy to eighty')
say('save')
vim.cmd('qall!')
