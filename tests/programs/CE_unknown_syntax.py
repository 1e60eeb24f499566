"""Does not parse."""
print(
