"""The sense model: what documents show about senses, and how it is learned and stored."""
