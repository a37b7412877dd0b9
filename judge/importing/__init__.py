"""A file's way in, in the order that `inputs.import_places` takes it.

1. `inputs` reads it as packs, through `documents`, `tables`, `forum`, `known` or `judge.packs`.
2. `placing` settles each record's id and source, and `known` checks a known document's words.
3. `storing` tries the packs on what is held. `reports` says what they change, and `kept` what they do not.
4. `storing` refuses what needs the user's word, and writes the rest.

`updating` feeds it from addresses and `recipes`, `checking` stops before step 4, and `undo` takes it back.
"""
