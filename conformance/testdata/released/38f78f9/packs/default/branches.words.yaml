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
      - 简单|便宜|经济|低成本|省钱|低价|廉价|轻量|快速|小模型|日常|常规|基础|普通|琐碎|小改动|速度快
  strongBranch:
    description: Marks a branch as the strong one.
    role: primary
    match:
      - strong|stronger|strongest|powerful|capable|smart|smarter|smartest|best|premium
      - flagship|frontier|expensive|costly|top-tier|primary|advanced|expert|senior
      - complex|complicated|difficult|hard|harder|hardest|tough|tricky
      - demanding|challenging|ambiguous|deep|reasoning|thinking|thorough|high-stakes
      - big|bigger|biggest|large|larger|largest|heavy|heavyweight|pro|max|ultra|opus|=high
      - 复杂|困难|疑难|难题|高难|最强|强大|更强|强力|强模型|旗舰|高级|高端|高性能|深度|推理|昂贵|大模型|主力|专家
