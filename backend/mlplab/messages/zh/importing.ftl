code-too-long = text：这段代码太长，无法解析。请只粘贴模型及其设置。
inexpressible = text：这里无法表示：{ $what }。请删除或替换它。
