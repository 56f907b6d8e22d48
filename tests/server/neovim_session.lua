-- Starts Sayso for a script that is run with the plug-in's folder, a Python program and a file.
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

-- Prints the state as a line of JSON.
local function report()
  local selected = vim.fn.mode() == 'v' and vim.fn.getregion(vim.fn.getpos('v'), vim.fn.getpos('.')) or {}
  local drawn = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true, type = 'virt_text' })) do
    table.insert(drawn, mark[4].virt_text[1][1])
  end
  io.stdout:write(vim.json.encode({ lines = vim.fn.getline(1, '$'), selected = selected, drawn = drawn }), '\n')
end

return say, report
