@import lockstep.grader.report.SourceListing
@param SourceListing listing
@param String anchorPrefix
@param boolean open
<details class="listing" open="${open}">
  <summary><span class="title">${listing.fileName()} <span class="muted">${listing.origin()}</span></span></summary>
  @if(!listing.citedLineNumbers().isEmpty())
    <p class="muted">Lines that the failures name:
      @for(int number : listing.citedLineNumbers().stream().sorted().toList())<a href="#${anchorPrefix}-${listing.fileName()}-${number}">${number}</a> @endfor
    </p>
  @endif
  <ol tabindex="0">@for(int number = 1; number <= listing.lines().size(); number++)@if(listing.citedLineNumbers().contains(number))<li class="cited" id="${anchorPrefix}-${listing.fileName()}-${number}">${listing.lines().get(number - 1)}</li>@else<li>${listing.lines().get(number - 1)}</li>@endif@endfor</ol>
</details>
