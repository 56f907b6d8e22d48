-- Obeys `sayso toggle`, which leaves its request in a file. Whoever deletes the file carries the request out.
local M = {}

local LOOK_EVERY_MS = 300
local cache = vim.env.XDG_CACHE_HOME or vim.fs.normalize('~/.cache')
local request = vim.env.SAYSO_TOGGLE_FILE or vim.fs.joinpath(cache, 'sayso', 'toggle')
local poll = vim.uv.new_fs_poll()

--- @param obey fun(request: 'on'|'off'|'toggle')
function M.watch(obey)
  poll:stop()
  poll:start(
    request,
    LOOK_EVERY_MS,
    vim.schedule_wrap(function()
      local is_there, lines = pcall(vim.fn.readfile, request)
      if is_there and os.remove(request) then
        obey(lines[1])
      end
    end)
  )
end

return M
