@import java.util.Map
@param Map<String, String> values
@for(var field : values.entrySet())
  <input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
@endfor
