@import java.util.List
@param String heading
@param List<String> repairs
@if(!repairs.isEmpty())
  <section>
    <h2>${heading}</h2>
    <ul class="message-list">
      @for(String repair : repairs)<li>${repair}</li>@endfor
    </ul>
  </section>
@endif
