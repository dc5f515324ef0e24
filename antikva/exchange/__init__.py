"""Files in and out: uploads and their previews, corrected transcriptions, and exports."""
