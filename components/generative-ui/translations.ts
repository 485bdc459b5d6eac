export default {
  vi: { surfaceUpdated: 'Đã cập nhật giao diện ở trên.' },
  'zh-Hans': { surfaceUpdated: '已更新上方的视图。' },
  'zh-Hant': { surfaceUpdated: '已更新上方的畫面。' },
  ar: { surfaceUpdated: 'تم تحديث العرض أعلاه.' },
};
