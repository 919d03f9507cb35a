"""Office Open XML (Word, PowerPoint, Excel) and OpenDocument."""
