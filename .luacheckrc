std = 'luajit'
globals = { 'vim' }
max_line_length = 120
include_files = { 'editors/**/*.lua', 'crates/**/*.lua', 'xtask/**/*.lua' }
