- rule:
    name: W160
    message: Break this line, which is longer than 160 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{161,}$
