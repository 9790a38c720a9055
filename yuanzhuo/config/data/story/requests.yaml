# Phrases that the story room understands with no model. A phrase must be the whole message, apart from
# punctuation and the courtesies at either end. Any segment may stand for 第1段, and any branch for B1.
courtesies: [请, 麻烦, 帮我, 帮忙, 你们, 我们, 咱们, 大家, 先, 来, 一下, 吧, 呀, 啊, 呢, 哈, 啦, 谢谢, please, lets, can you]

# While a story is open, these need no mention.
anywhere:
  add: [续写, 接龙, 我来写, 我接, 续写这一段, my turn]
  next: [接着写, 接著写, 继续写, 往下写, 写下去, 接着写下去, 继续写下去, 再来一段,
         写下一段, 继续写故事, 续写故事,
         keep writing, write on, continue the story, write the next part, write the next segment,
         write the next chapter]
  new: [开个新故事, 开一个新故事, 新故事, start a new story, new story]
  drop_last: [撤销上一段, 撤回上一段, 删掉上一段, 删除上一段, 删掉最后一段, 删除最后一段, undo the last segment,
              delete the last segment]
  delete_story: [删除故事, 删掉故事, 删除这个故事, 删掉这个故事, 把这个故事删了, delete the story, delete this story]
  retitle: [故事改名, 故事改名为, rename the story, retitle the story]
  wind_up: [故事收尾, 故事该收尾了, wind up the story, wrap up the story]
  finale: [写大结局, 写结局, 写个结局, 写个大结局, 给故事写个结局, write the ending, write the finale, write an ending,
           give our story an ending]
  end: [结束故事, 完结故事, 结束这个故事, 故事到此结束, 故事完结, 全文完, end the story]
  pause: [暂停故事, 暂停这个故事, 故事暂停, pause the story]
  resume: [恢复故事, resume the story]
  status: [故事写到哪了, 故事讲到哪了, 现在故事讲到哪了, 现在故事写到哪了, 回顾前情, recap the story, the story so far]
  ledger: [看账本, 看看账本, 查看账本, 看看故事的账本, 故事里还有哪些伏笔没回收, show the ledger]
  map: [看分支图, 看看分支图, 故事地图, story map]
  export: [导出故事, export the story]
  help: [故事接龙怎么玩, 故事工坊怎么用, how does the story room work]

# These could be about anything, so they count only in a message to the bot.
to_the_room:
  next: [继续, 然后, 下一步, 下一段, 写下一章, continue, go on]
  discuss: [讨论, discuss]
  new: [写个故事, 写一个故事, 来一篇小说, 编个故事, 讲个故事, 开个故事, 故事接龙, 玩故事接龙, 一起写小说,
        write a story, start a story]
  undo: [撤销, 撤回, undo]
  edit: [改第1段, 修改第1段, 第1段改成, 把第1段改成, 第1段改为, 把第1段改为, edit segment 1]
  rewrite: [重写, 重写这段, 这段重写, 重写上一段, 重写第1段, 第1段重写, rewrite, rewrite this, rewrite segment 1]
  move: [把第1段移到B1, 把第1段挪到B1, 第1段移到B1, move segment 1 to B1]
  delete: [删掉第1段, 删除第1段, 把第1段删了, 把第1段删掉, 第1段删掉, 删掉这段, 删除这段, delete this, delete segment 1,
           remove segment 1]
  retitle: [改名, 改标题, 标题改成, 把标题改成, 改个名, 改个名字, 换个名字, 换个标题, retitle, change the title]
  wind_up: [收尾, 开始收尾, 该收尾了, wind up, wrap it up]
  finale: [大结局, 写结尾, 写个结尾, finale]
  end: [完结, the end]
  fork: [分叉, 从这里分叉, 从第1段分叉, 从第1段分个支线出来, fork, fork here, fork at segment 1]
  switch: [切换到B1, 回到B1, switch to B1]
  style: [设定文风, 文风改成, set the style]
  status: [写到哪了, 写到哪儿了, 讲到哪了, 前情提要, recap, where are we]
  turn: [轮到谁了, 该谁了, 该谁写了, 谁写下一段, whose turn is it]
  read: [看第1段, 看看第1段, read segment 1, show segment 1]
  ledger: [账本, 还有哪些伏笔, 还有哪些线索, 还有多少坑没填, ledger]
  map: [分支图, map]
  export: [导出, export]
  help: [怎么玩, 怎么用, 帮助, help]
  nothing: [算了, 不用了, 取消, never mind, cancel]

# After 续写：, a short text that starts with one of these may be an order to a writer, so the room asks.
asking: [让, 别, 请, 不要, 把, "let ", "don't ", "make ", "please "]
# With no full stop at its end, a short text that holds one of these may be a question.
question_words: [怎么, 怎样, 如何, 什么, 啥, 为何, 谁, 哪, 多少, 是不是, 能不能, 可不可以, 要不要, 有没有, 还是, 吗,
                 how, what, why, who, which, where]
# With no model, a short reply to a segment is a comment if each of its clauses starts with one of `views` or ends
# with one of `verdicts`, and it holds no question word and none of `orders`.
views: [我觉得, 我感觉, 我猜, 我怀疑, 我喜欢, 感觉, 喜欢, 没想到, i think, i bet, i like, i love, love this, love it]
verdicts: [好, 妙, 棒, 赞, 绝, 牛, 厉害, 不错, 精彩, 漂亮, 有意思, 有趣, 喜欢, 感动, 感人, 哈, 笑死, 吓人, 恐怖, 可疑, 一般, 无聊,
           啰嗦, 矛盾, 突兀, 太短, 太长, 太快, 太慢, 画面感, 👍, nice, nice one, good, great, brilliant, beautiful, funny,
           boring, creepy, wow, haha, twist]
orders: [让, 别, 请, 要, 该, 把, 吧, 帮, 删, 改, 换, 撤, 掉, 重, 再, 加, 去, 停, 接着, 继续, 就好, 比较好, 更好,
         let, make, please, can, could, should, need, delete, remove, cut, change]
# A member's passage that closes with one of these is meant as the story's last.
endings: [全文完, 全剧终, 剧终, 完, the end]
# An idea for a writer that holds one of these may be asking for the finale, so it is read first.
about_endings: [结局, 结尾, 收尾, 完结, 结束, 终章, ending, end, finale, finish, wrap]
