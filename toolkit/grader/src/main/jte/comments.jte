@import java.util.List
@param List<String> comments
@for(String comment : comments)
  <blockquote class="comment"><span class="overline">Comment</span><p>${comment}</p></blockquote>
@endfor
