"""What goes in and out of annotation: input files, highlights and exports."""
