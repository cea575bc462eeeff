"""The way from files to records without Django: files, readers, records, and writers for export."""
