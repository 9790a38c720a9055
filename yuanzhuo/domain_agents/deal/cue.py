"""The first test of a plain request. Every message meets it, and the reader loads for those that pass."""

import re

# Each branch starts with a literal, which lets the engine skip all other characters.
CUE = re.compile(
    r"记[一下录个住上到着进入]|記[一下錄個住上到著]|提醒|定[的了下多]|用的|说[的过了]|說[的過了]|谈的"
    r"|决定|決定"
    r"|总结|總結|备忘|備忘|记录"
    r"|工作日|交易日|上班|补班|補班|放假|调休|調休|开[市盘]|開[市盤]|休市"
    r"|待[办辦解]|问题清|未决|遗留|#|＃|聊了|讨论了|负责|負責"
    r"|emind|emember|ote|ecord|ecid|agree|settle|ummari|memo|ing day|ess day"
)
