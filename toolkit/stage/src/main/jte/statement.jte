@import lockstep.stage.data.SqlToken
@param String sql
<code class="${sql.length() > 90 ? "long" : null}">@for(SqlToken token : SqlToken.tokenizeSql(sql))<span class="${token.cssClass()}">${token.text()}</span>@endfor</code>
