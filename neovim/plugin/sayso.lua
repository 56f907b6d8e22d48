vim.api.nvim_create_user_command('SaysoListen', function()
  require('sayso').listen(true)
end, { desc = 'Open the microphone and listen' })

vim.api.nvim_create_user_command('SaysoStop', function()
  require('sayso').listen(false)
end, { desc = 'Stop listening and close the microphone' })

vim.api.nvim_create_user_command('Say', function(command)
  require('sayso').say(command.args)
end, { nargs = '+', desc = 'Carry out a typed utterance' })
