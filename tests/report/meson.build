suites += {
  'suite': 'report',
  'names': ['boardroom', 'deck', 'deck-files', 'figures'],
  'sources': files('decks.c'),
  'deps': [report_dep],
  'depends': catalogues,
}
