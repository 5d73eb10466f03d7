module solve

go 1.24
