# The deliberate breaks since the newest release, each as the upgrade step that CHANGELOG.md gives.
# The gate applies them to outputs.tsv, manual.md and api.py, and never to what users stored.
# A pattern that starts with ^0\t picks lines of outputs.tsv: the upgraded command must give the
# released rows. The manual's examples get only the steps without which they would fail.

# No break: the page showed a hint that the release itself doesn't give.
s/^r3c7=9: r3c7 is the only place for 9 in box 3$/r2c4=6: r2c4 is the only place for 6 in box 2/

# Every puzzle has one rating, which goes on with nested chains.
s/ --nested//
s/nested_rating/rating/
s/, nested=True//

# --depth 0 means that singles are enough. It used to ask for nothing.
/^0\t/s/ --depth 0//

# Roles fix the borders of splits, and --borders gives the old ones. A 90% train and a 2% test
# keep their rows without it, except on small boards.
/^0\t/{/train=90,val=8,test=2|train=98,test=2 .*--only test/!s/ --split ([^ ]+)/& --borders \1/}

# The sides of small boards share neither a class nor a solution, unless --split-by says which.
/^0\t.* puzzles /{/--split-by/!{/--split|--exclude/s/ --size [46]/& --split-by class/}}

# The default prompt ends in a line break.
/^0\t.*--columns prompt/s/$/ | sed 's,[.]\\\\n",.",'/
/^0\t.*--layout chat.* -o a.jsonl/s/$/; sed -i 's,[.]\\\\n",.",' a.jsonl/

# Two runs with one seed may not write a training set and a held-out one, which would share rows.
/-o train.csv; .* -o test.csv/s/^0\t[^\t]+/2\t-/

# augment works out each copy's own guesses, which that layout's fourth column holds.
/augment ..\/in\/extreme.csv .* -f4$/d

# A name's extension may not promise a format that the file doesn't have.
s/ -o x.png/& --format csv/

# The audit also counts the solutions that the sides of small boards share.
/ audit .*in\/small/s/$/ --split-by class/

# A row and its transforms are one draw, which widens a score's interval.
/ score .*in\/splits/s/,"solved_interval":\[[^]]*\]//

# No break: the audit's advice is text for people.
/^- Don't train on one file/,/^  classes from one of them/c...

# Sheets of small boards have no label and no footer, and skip a solution that has already appeared.
/^0\t/s/(sudoku puzzle) -n 3 (--seed 28) (--size [46])(.*) --format svg$/& --keep-repeats --label '{difficulty}, {clues-text}' --footer '\1 \3 \2\4'/

# Python's errors name keywords.
s/^(ValueError: invalid) value '35..22' for '--clues [^']*'/\1 clues="35..22"/
