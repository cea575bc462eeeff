"""The pages that show annotated text: a stored document, or a pasted one."""
