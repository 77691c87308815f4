"""Tables and rows of boxes: rules → grid → cells → a block. docs/tables.md describes the method."""
