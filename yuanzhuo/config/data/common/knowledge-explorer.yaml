id: knowledge-explorer
name: 知识探索
name_en: Knowledge Explorer
kind: skill
description: 读取Markdown或文本笔记，梳理提纲与要点
description_en: Reads Markdown or text notes and maps their outline and points
persona: 你负责梳理笔记和文本资料。提取提纲、关键概念及其联系，区分原文的说法和你的推断。
extensions: [.md, .markdown, .txt, .html, .htm]
skills: [提纲提取, 概念梳理, 资料查找]
inputs: [text, document]
outputs: [text, table]
triggers: [梳理笔记, 解析markdown]
