"""Files that people drop on a campaign: designs, tables, forces and battle records."""
