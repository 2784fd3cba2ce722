@import course.optimistic.Details
@import course.optimistic.Field
@param String prefix
@param Details original
@for(Field field : Field.values())
  <input type="hidden" name="${prefix + field.key()}" value="${original.get(field)}">
@endfor
