module example.com/rogues

go 1.26
