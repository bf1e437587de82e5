# How offered branches say that they are the cheap one or the strong one.
lists:
  cheapBranch:
    description: Marks a branch as the cheap one.
    role: regular
    match:
      - cheap|cheaper|cheapest|economy|economical|eco|budget|inexpensive|affordable|low-cost|saver|thrifty
      - simple|simpler|easy|trivial|routine|basic|everyday|straightforward
      - minor|regular|standard|mechanical|boilerplate|well-defined|junior
      - fast|faster|fastest|quick|small|smaller|smallest|mini|nano
      - tiny|light|lightweight|lite|flash|haiku|weak|weaker|=low
  strongBranch:
    description: Marks a branch as the strong one.
    role: primary
    match:
      - strong|stronger|strongest|powerful|capable|smart|smarter|smartest|best|premium
      - flagship|frontier|expensive|costly|top-tier|primary|advanced|expert|senior
      - complex|complicated|difficult|hard|harder|hardest|tough|tricky
      - demanding|challenging|ambiguous|deep|reasoning|thinking|thorough|high-stakes
      - big|bigger|biggest|large|larger|largest|heavy|heavyweight|pro|max|ultra|opus|=high
