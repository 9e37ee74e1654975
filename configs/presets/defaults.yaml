# Sets nothing, so that every key has its own default. A settings file that
# says `preset: defaults` inherits nothing from the command's usual preset.
