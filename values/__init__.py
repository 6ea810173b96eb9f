"""What every layer passes around: frozen models, translatable messages and decoded text."""
