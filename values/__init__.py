"""What every layer passes around: frozen models, translatable messages, decoded text and sheets."""
