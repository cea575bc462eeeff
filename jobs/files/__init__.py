"""The files that jobs read and write: uploads, the shared storage, and a full disk."""
