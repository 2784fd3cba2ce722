@import course.pessimistic.web.FormLeases
@param FormLeases.Lease lease
@if(lease.expired())
  <s>${lease.holder()}</s> <mark>expired at ${lease.endTime()}</mark>
@else
  ${lease.holder()} <small>until ${lease.endTime()}</small>
@endif
