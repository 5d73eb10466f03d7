from walk import distances

print(max(distances()))
