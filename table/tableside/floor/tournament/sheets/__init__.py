"""Reading a structure from the spreadsheet, or the pasted cells, that a director wrote."""
