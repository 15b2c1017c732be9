std = 'luajit'
globals = { 'vim' }
max_line_length = 120
include_files = { 'plugin/*.lua', 'editors/**/*.lua', 'crates/**/*.lua', 'xtask/**/*.lua' }
