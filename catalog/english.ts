export const english = {
  closeDialog: 'Close',
  dialog: 'Dialog',
  filterOptions: 'Filter options',
  noOptions: 'No matches',
  dateInput: 'Date',
  timeInput: 'Time',
  sliderInput: 'Value',
  noRows: 'No data',
};

export type CatalogLabels = typeof english;
