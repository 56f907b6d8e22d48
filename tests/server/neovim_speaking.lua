-- Run by test_neovim.py with the plug-in's folder, a Python program and a file. Saves the file once it has changed.
local plugin, python, file = unpack(arg)
vim.opt.runtimepath:prepend(plugin)
local sayso = require('sayso')
sayso.setup({ command = { python, '-m', 'sayso_server' } })
vim.cmd('filetype on')
vim.cmd.edit(file)
vim.cmd('normal! G$')
sayso.listen(true)
assert(vim.wait(120000, function()
  return vim.fn.getline('$'):match('70$') ~= nil
end, 20))
vim.cmd('wq')
