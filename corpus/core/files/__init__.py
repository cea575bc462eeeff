"""First step: opens files and archives and gives bytes, text, XML elements or table rows."""
