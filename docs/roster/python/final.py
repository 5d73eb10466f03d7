from walk import distances

print(list(distances())[-1])
