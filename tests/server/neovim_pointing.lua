-- Run by test_neovim.py.
local say, report = dofile(vim.fs.dirname(arg[0]) .. '/neovim_session.lua')

say('show labels')
report()
say('select label four')
report()
say('hide labels')
say('select lines one to two')
say('b equals three')
report()
say('yes')
report()

local listens, status
require('sayso').listen = function(on)
  listens = on
end
vim.system({ arg[2], '-m', 'sayso_server', 'toggle' }, {}, function(result)
  status = result.code
end)
vim.wait(60000, function()
  return status ~= nil
end)
io.stdout:write(vim.json.encode({ status = status, listens = listens }), '\n')
vim.cmd('qall!')
