"""The researchers' pages: dashboards, gold sets and labelling."""
