graph [
  directed 0
  node [ id 0 label "Troms&#248;" ]
  node [ id 1 label "Bod&#248;" ]
  node [ id 2 label "Narvik" ]
  edge [ source 0 target 2 dist 140 ]
  edge [ source 2 target 1 dist 180 ]
]
