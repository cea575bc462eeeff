"""What curators and jobs do to proposals, and the parallel text that mining reads."""
