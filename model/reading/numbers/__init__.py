"""Reading a line of digits: ink → pieces → the grouping that the network is surest of."""
