"""Named lances, Stars and Level IIs, and who leads each."""
